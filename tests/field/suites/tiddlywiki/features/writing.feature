Feature: Writing in the notebook

  Background:
    Given I open "/"

  Scenario: Write a new note
    When I click the plus button
    And I change the title to "Courgettes"
    And I type "Water at the roots every morning." into "Type the text for this tiddler"
    And I click the tick to save
    Then the "Courgettes" tiddler should say "Water at the roots every morning."
    When I click the "Recent" tab
    Then I should see "Courgettes" in the sidebar

  Scenario: Edit a note
    When I follow the link to "Compost"
    And I click the edit button on the "Compost" tiddler
    And I replace the text with "Turn the heap every fortnight."
    And I save the tiddler
    Then I should see "Turn the heap every fortnight."
    And I should not see "once a month"

  Scenario: Throw away an edit
    When I click the pencil icon
    Then I should see "Draft of 'Welcome'"
    When I change the title to "Hello"
    And I click the cancel button
    And I confirm that I want to discard the changes
    Then I should see the heading "Welcome"
    And I should not see "Hello"

  Scenario: Delete a note
    When I switch to the "Recent" tab
    And I click "Old shopping list"
    And I open the drop-down menu of the "Old shopping list" tiddler
    And I click "delete"
    And I accept the confirmation dialog
    Then "Old shopping list" should no longer appear

  Scenario: Tag a note
    When I click "Recent"
    And I click "Raspberries"
    And I edit the "Raspberries" tiddler
    And I enter "Perennial" in the "tag name" field
    And I click the "add" button next to it
    And I click the done button
    Then the "Raspberries" tiddler should have the tags "Fruit" and "Perennial"

  Scenario: A title that is taken gives a warning
    When I create a new tiddler
    Then the title field should contain "New Tiddler"
    When I overwrite the title with "Carrots"
    Then I should see the warning "Target tiddler already exists"

  Scenario: Rename the notebook
    When I click the settings cog
    And I fill in "Title of this TiddlyWiki" with "Allotment diary"
    Then the sidebar should show "Allotment diary"
    And the page title should contain "Allotment diary"
    And I should not see "Garden notebook"
