Feature: Rooms and tracks

  Background:
    Given I open "/orga/login/"
    And I fill in "Email address" with "admin@example.test"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"
    # The update notice covers the buttons at the top of each page until it is clicked.
    And I click the "Starting with version 1.1.0" banner

  Scenario: Add a room
    Given I open "/orga/event/democon/schedule/rooms/"
    When I click "New room"
    And I fill in "Name" with "Main Hall"
    And I fill in "Capacity" with "250"
    And I click "Save"
    Then I should see "Your changes have been saved."
    And I should see "Main Hall" in the table
    And I should see "3 elements"

  Scenario: A room with an invalid GUID is not saved
    Given I open "/orga/event/democon/schedule/rooms/"
    When I click "New room"
    And I fill in "Name" with "Side Room"
    And I fill in "GUID" with "not-a-uuid"
    And I click "Save"
    Then I should see "Enter a valid UUID." below the "GUID" field
    When I open "/orga/event/democon/schedule/rooms/"
    Then I should see "2 elements"
    And I should not see "Side Room"

  Scenario: Tracks are listed with their proposal counts
    When I open "/orga/event/democon/cfp/tracks/"
    Then the table should contain:
      | Track     | Proposals |
      | Automated | 21        |
      | Cloned    | 23        |
      | Optimized | 20        |
