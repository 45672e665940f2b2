Feature: Folders

  Background:
    Given I open "/"

  Scenario: Add a folder
    When I click "Add Folder"
    And I fill in "Folder Label" with "Music"
    And I fill in "Folder Path" with "~/Music"
    And I click "Save"
    Then I should see "Folders (4)"
    And the "Music" folder should be shown as "Unshared"

  Scenario: A folder ID cannot be used twice
    When I click the "Add Folder" button
    And I change the Folder ID to "photos"
    Then I should be told "The folder ID must be unique."
    And the "Save" button should be disabled

  Scenario: Rename a folder
    When I expand the "Photos" folder
    And I click "Edit"
    And I replace the folder label with "Holiday pictures"
    And I save the changes
    Then I should see "Holiday pictures"
    When I reload the page
    Then "Holiday pictures" is still there

  Scenario: Remove a folder
    When I click "Documents"
    And I click "Edit" in the "Documents" panel
    And I click "Remove"
    Then I am asked "Are you sure you want to remove folder Documents?"
    When I answer "Yes"
    Then I should see "Folders (2)"
    And I should not see "Documents"

  Scenario: Pause and resume a folder
    When I click on "Recipes"
    And I click its "Pause" button
    Then the status of "Recipes" should be "Paused"
    When I click on "Recipes" again
    And I click "Resume"
    Then the status of "Recipes" should be "Up to Date"

  Scenario: Share a folder with the tablet
    When I expand "Documents"
    And I click "Edit"
    And I go to the "Sharing" tab
    And I tick "Kitchen tablet"
    And I click "Save"
    Then I should no longer see "Unshared"
    When I expand "Documents"
    Then "Shared With" should show "Kitchen tablet"

  Scenario: Keep deleted photos for a month
    When I click "Photos"
    And I click "Edit"
    And I open the "File Versioning" tab
    And I select "Trash Can File Versioning" from the "File Versioning" dropdown
    And I set "Clean out after" to 30 days
    And I click "Save"
    And I click "Photos"
    Then the folder details should mention "Trash Can"

  Scenario: Pause every folder
    When I click "Pause All" under Folders
    Then I should see "Paused" next to "Documents"
    And I should see "Paused" next to "Photos"
    And a "Resume All" button appears
    But "Kitchen tablet" should not be marked "Paused"
