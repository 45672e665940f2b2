Feature: Access to the admin

  Scenario: An editor signs in
    Given I open "/admin/"
    Then I should see the "Sign in to Wagtail" heading
    When I fill in "Username" with "eddie"
    And I fill in "Password" with "eddie-pass-123"
    And I click the "Sign in" button
    Then the page title should contain "Dashboard"
    And I should see "5 Pages"
    And I should see "1 Image"
    And I should see "0 Documents"
    And I should see the "Images" link
    And I should not see the "Settings" button

  Scenario: A wrong password
    Given I open "/admin/login/"
    When I fill in "Username" with "eddie"
    And I fill in "Password" with "guess"
    And I click the "Sign in" button
    Then I should see "Your username and password didn't match. Please try again."
    And the "Username" field should have the value "eddie"
    And I should see the "Forgotten password?" link
    And the URL should contain "/admin/login/"
