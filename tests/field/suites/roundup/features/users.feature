Feature: Users

  Scenario: Log in and see my own issues
    Given I open "/"
    When I enter "bob" in the username field
    And I enter "bob-pass-123" in the password field
    And I click the "Login" button
    Then I should see "Hello, bob"
    When I click "Your Issues"
    Then I should see "1..2 out of 2"
    And I should not see "VPN drops every hour"

  Scenario: Save my phone number
    Given I open "/"
    And I sign in as "bob" with password "bob-pass-123"
    When I click "Your Details"
    And I fill in "Phone" with "555 0142"
    And I click "Submit Changes"
    Then I should see "user 3 phone edited ok"

  Scenario: An administrator retires a user
    Given I open "/"
    And I type "admin" into the first field of the "Login" box
    And I type "admin-pass-123" into the password field
    And I press Enter
    When I click "User List"
    And I click "retire" in the "Bob Baker" row
    Then I should see "User 3 has been retired"
    And the table should no longer contain "Bob Baker"
