Feature: The file browser

  Background:
    Given I open "/"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"

  Scenario: Create a folder
    When I click the New Folder icon above the file list
    And I type "reports" and press Enter
    Then I should see "reports" in the file browser
    And I should not see "Untitled Folder"

  Scenario: Duplicate a file
    When I right-click "todo.txt"
    And I choose "Duplicate" from the context menu
    Then I should see "todo-Copy1.txt"
    And the file browser should list 7 items

  Scenario: A file name cannot have a colon in it
    When I right-click on "scratch.txt"
    And I click "Rename"
    And I replace the name with "a:b.txt"
    And I press Enter
    Then a "Rename Error" dialog should appear
    And it should say "is not a valid name for a file"

  Scenario: Delete a file
    When I right-click the file "scratch.txt"
    And I select "Delete"
    Then I should see "Are you sure you want to permanently delete: scratch.txt?"
    When I click "Delete" in the dialog
    Then "scratch.txt" should disappear from the file list

  Scenario: Filter the files by name
    When I click the filter icon
    And I type "ipynb" into "Filter files by name"
    Then I should see "sales.ipynb" and "forecast.ipynb"
    But I should not see "todo.txt"

  Scenario: Look at a JSON file in a folder
    When I double-click the "data" folder
    Then I should see "sales.csv"
    When I double-click "prices.json"
    Then the "prices.json" tab should be active
    And I should see "cake"
