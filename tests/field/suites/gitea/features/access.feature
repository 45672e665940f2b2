Feature: Access

  Scenario: A visitor can only read
    Given I open "/alice/webshop/issues"
    Then I should see the "4 Open" link
    And I should see the "Sign In" link
    And I should not see the "Settings" link
    When I click the "Checkout crashes on empty cart" link
    Then I should see "Steps inside"
    And I should see "to join this conversation."
    And I should not see the "Close Issue" button

  Scenario: Register an account
    Given I open "/user/sign_up"
    When I fill in "Username" with "alice"
    And I fill in "Email Address" with "carol@example.test"
    And I fill in "Password" with "carol-pass-123"
    And I fill in "Confirm Password" with "carol-pass-123"
    And I click the "Register Account" button
    Then I should see "The username is already taken."
    And the "Email Address" field should have the value "carol@example.test"
    When I fill in "Username" with "carol"
    And I click the "Register Account" button
    Then I should see "Account was successfully created."
