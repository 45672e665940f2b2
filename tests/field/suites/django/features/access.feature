Feature: Access to the admin

  Scenario: Sign in and out
    Given I open "/admin/"
    Then I should see "Django administration"
    When I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I click the "Log in" button
    Then I should see the "Site administration" heading
    And the page title should contain "Site administration"
    And I should see "Welcome, admin"
    And I should see the "Products" link
    And I should see the "Groups" link
    And I should see the "Recent actions" heading
    And I should see "None available"
    When I click "Log out"
    Then I should see the "Logged out" heading
    And I should see the "Log in again" link
    And I should not see "Welcome"

  Scenario: A wrong password
    Given I open "/admin/login/"
    When I fill in "Username" with "admin"
    And I fill in "Password" with "guess"
    And I click the "Log in" button
    Then I should see "Please enter the correct username and password for a staff account."
    And the "Username" field should have the value "admin"
    And the "Password" field should be empty
    And I should not see "Site administration"

  Scenario: A viewer can change nothing
    Given I open "/admin/shop/product/"
    When I fill in "Username" with "vera"
    And I fill in "Password" with "vera-pass-123"
    And I click the "Log in" button
    Then I should see the "Select product to view" heading
    And I should not see the "Add product" link
    And I should not see the "Go" button
    And I should not see the "Suppliers" link
    When I click the "Buoy" link
    Then I should see the "View product" heading
    And I should see "24.50"
    And I should see "On sale"
    And I should see "Orange"
    And I should see the "Close" link
    And I should not see the "Save" button
    And I should not see the "Delete" link
