Feature: Finding tickets

  Scenario: The active tickets report lists tickets by priority
    Given I open "/report/1"
    Then the table should have 5 rows
    And the table should show these tickets in order:
      | Ticket | Summary                           | Milestone  | Type        |
      | #1     | Checkout crashes on an empty cart | milestone1 | defect      |
      | #5     | Write the release notes           | milestone1 | task        |
      | #4     | Search is slow                    | milestone2 | defect      |
      | #2     | Add a dark theme                  | milestone2 | enhancement |
      | #3     | Typo in the footer                | milestone1 | defect      |

  Scenario: Filter a custom query by milestone
    Given I open "/query"
    Then the "closed" checkbox should not be checked
    When I select "Milestone" from the "And" dropdown
    And I select "milestone2" in the "Milestone" filter
    And I click "Update"
    Then I should see "2 matches"
    And I should see "Search is slow"
    And I should see "Add a dark theme"
    But I should not see "Checkout crashes on an empty cart"

  Scenario: Search finds a ticket only while tickets are included
    Given I open "/"
    When I type "dark theme" into the search box
    And I click the "Search" button
    Then I should see "#2: enhancement: Add a dark theme"
    When I uncheck "Tickets"
    And I click the "Search" button next to the main search field
    Then I should see "No matches found."
