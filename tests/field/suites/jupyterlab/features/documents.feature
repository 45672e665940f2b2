Feature: Notebooks and text files

  Background:
    Given I open "/"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"

  Scenario: Run a whole notebook and save it
    When I double-click "sales.ipynb"
    And I wait until the status bar says "Idle"
    And I choose "Run All Cells" from the "Run" menu
    Then the output of the last cell should be "425"
    When I press Ctrl+S
    Then I should see "Saving completed"

  Scenario: Calculate in a new notebook
    When I click "Python 3 (ipykernel)" under "Notebook"
    And I wait for "Python 3 (ipykernel) | Idle" to appear
    And I type "6 * 7" into the first cell
    And I press Shift+Enter
    Then I should see "42" in the cell output
    And "Untitled.ipynb" should be listed in the file browser

  Scenario: Add a cell from the toolbar
    When I double-click on "forecast.ipynb" in the file browser
    Then I should see the heading "Forecast"
    When I click the plus icon in the notebook toolbar
    Then the notebook should have 3 cells
    When I click the save icon
    Then the status bar should show "Saving completed"

  Scenario: Closing an edited file offers to save it
    When I double-click "todo.txt"
    And I replace the text in the editor with "Order more sugar"
    And I close the "todo.txt" tab
    And I click "Save" in the "Save your work" dialog
    And I double-click "todo.txt" again
    Then the editor should show "Order more sugar"

  Scenario: Preview a Markdown file
    When I right-click "README.md"
    And I hover over "Open With"
    And I click "Markdown Preview"
    Then I should see a heading "Bakery figures"
    And I should see "Sales of our three shops."
