Feature: Logging in

  Background:
    Given I open "/"
    And I select "SQLite 3" from "System"

  Scenario: A wrong password is refused
    When I enter "admin" as the username and "nope" as the password
    And I type "library.db" into the Database field
    And I click "Login"
    Then I should see the error "Invalid credentials."
    And I should not see "Tables and views"

  Scenario: Log in and out
    When I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I fill in "Database" with "library.db"
    And I click the "Login" button
    Then the heading should read "Database: library.db"
    When I log out
    Then I should see "Logout successful."
