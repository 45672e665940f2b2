Feature: Tables and queries

  Background:
    Given I open "/?sqlite="
    And I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I fill in "Database" with "library.db"
    And I click "Login"

  Scenario: Run a query
    When I click "SQL command"
    And I type "SELECT name FROM authors WHERE country = 'France'" into the query box
    And I click "Execute"
    Then the results should include "Jules Verne"
    But I should not see "Jane Austen"

  Scenario: Create a table
    When I click "Create table" in the sidebar
    And I set "Table name" to "loans"
    And I enter "due_date" under "Column name"
    And I pick "text" as its type
    And I click "Save"
    Then I should see "Table has been created."
    And "loans" appears in the sidebar

  Scenario: Drop a table
    When I click "old_imports" in the list of tables
    And I click "Alter table"
    And I click "Drop"
    And I confirm the dialog
    Then I should see "Table has been dropped."
    And I should no longer see "old_imports"
