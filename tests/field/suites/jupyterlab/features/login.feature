Feature: Logging in

  Scenario: A wrong password is refused and the right one opens the launcher
    Given I open "/"
    When I enter "guess" as the password
    And I click the "Log in" button
    Then I should see "Invalid credentials"
    When I enter "admin-pass-123" as the password
    And I press Enter
    Then the "Launcher" tab should be open
