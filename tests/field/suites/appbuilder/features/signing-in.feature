Feature: Signing in

  Scenario: A wrong password
    Given I open "/login/"
    When I fill in "Username" with "admin"
    And I fill in "Password" with "nope"
    And I click the "Sign In" button
    Then I should see "Invalid login. Please try again."
    And I should not see "Ada Admin"

  Scenario: Sign in and out
    Given I open "/login/"
    When I sign in as "admin" with the password "admin-pass-123"
    Then I should see "Welcome"
    When I open the "Ada Admin" menu
    And I click "Logout"
    Then I should see a "Login" link
    And the "Security" menu should be gone
