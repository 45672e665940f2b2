Feature: Finding issues

  Scenario: Quick search
    Given I open "/"
    When I type "printer" in the search box at the top right
    And I hit Enter
    Then I should see "Printer on floor 2 jams"
    And I should see "1..1 out of 1"
    But I should not see "Mail server is down"

  Scenario: Filter by keyword
    Given I open "/"
    When I click the "Search" link
    And I select "network" for "Keyword"
    And I click the "Search" button below the form
    Then 3 issues should be listed
    And the list should include "Guest wifi for visitors"
    And the list should not include "Printer on floor 2 jams"

  Scenario: Jump to an issue by its number
    Given I open "/"
    When I type "6" into the box next to "Show issue:"
    And I click "Show issue:"
    Then the heading should read "Issue6 Editing"
    And the "Title" field should have the value "Replace the lobby screen"
    And "resolved" should be selected in "Status"
