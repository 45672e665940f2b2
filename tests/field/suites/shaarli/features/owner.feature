Feature: Keeping bookmarks

  Background:
    Given I open "/login"
    And I enter "admin" into "Username"
    And I enter "admin-pass-123" into "Password"
    And I click the "Login" button

  Scenario: Add a link
    When I click "Shaare"
    And I paste "https://example.com/tide-tables" into the URL box
    And I click "Add link"
    And I set the title to "Tide tables"
    And I fill in "Tags" with "sailing"
    And I click "Save"
    Then the first bookmark should be "Tide tables"
    And it should have the tag "sailing"

  Scenario: A private note is hidden after logging out
    When I click "Shaare"
    And I click "Add link"
    And I fill in "Title" with "Gate code"
    And I check "Private"
    And I save the note
    Then I should see "Gate code"
    When I log out
    Then I should see "Lentil soup"
    But I should not see "Gate code"

  Scenario: Change a description
    When I click the edit icon on the "Lentil soup" bookmark
    And I change the description to "Better with smoked paprika."
    And I click "Apply Changes"
    Then I should see "Better with smoked paprika." under "Lentil soup"
    And I should not see "Ready in half an hour."

  Scenario: Delete a bookmark
    When I click the trash icon for "Fixing a puncture"
    And I accept the confirmation
    Then "Fixing a puncture" should disappear
    And I should see "5 shaares"

  Scenario: Pin the oldest bookmark
    Given "Fixing a puncture" is listed above "Sourdough for beginners"
    When I pin "Sourdough for beginners"
    Then "Sourdough for beginners" should be at the top of the list
    And I should see "Sticky" in the "Sourdough for beginners" card

  Scenario: Rename a tag everywhere
    When I click "Tools"
    And I click "Manage tags"
    And I type "cooking" into the "Tag" field
    And I type "recipes" into the "New name" field
    And I click "Rename tag"
    Then I should see the message "The tag was renamed in 2 bookmarks."
    When I open the tag cloud
    Then I should see "recipes" but not "cooking"

  Scenario: Adding a known link opens the existing bookmark
    When I click "Shaare" in the top menu
    And I fill in "URL or leave empty to post a note" with "https://example.com/lentil-soup"
    And I press "Add link"
    Then I should see the heading "Edit Shaare"
    And the Title field should already contain "Lentil soup"
