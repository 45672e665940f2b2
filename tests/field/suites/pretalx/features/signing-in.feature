Feature: Signing in to the organiser area

  Background:
    Given I open "/orga/login/"

  Scenario: An organiser signs in
    When I fill in "Email address" with "admin@example.test"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"
    Then I should see "Your upcoming events"
    And I should see "Ada Admin" in the top bar
    And I should see "64 proposals" in the "DemoCon" card

  Scenario: A wrong password is refused
    When I fill in "Email address" with "admin@example.test"
    And I fill in "Password" with "wrong-password"
    And I click "Log in"
    Then I should see the error "No user account matches the entered credentials."
    And the "Password" field should be empty
    And I should not see "Log out"

  Scenario: Logging out locks the organiser area
    When I fill in "Email address" with "admin@example.test"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"
    And I click "Log out"
    Then I should be on the login page
    When I open "/orga/event/democon/submissions/"
    Then I should see the "Log in" button
    And I should not see "Persevering systemic strategy"
