Feature: Editing pages

  Scenario: Create a page that the search did not find
    Given I open "/"
    When I search for "Parking"
    Then I should see "There were no results matching the query."
    When I click the red "Parking" link
    And I type "Bikes go in the basement." into the editor
    And I click "Save page"
    Then I should see "The page has been created."
    And the article should say "Bikes go in the basement."

  Scenario: An edit and its summary appear in the history
    Given I open "/index.php/Coffee_machine"
    When I click the "Edit" tab
    And I replace the page text with "Descale it every Monday."
    And I fill in "Summary" with "New day"
    And I click "Save changes"
    Then I should see "Descale it every Monday."
    When I go to the "View history" tab
    Then the history should list 2 revisions
    And I should see "New day"

  Scenario: Edit one section and leave the others alone
    Given I am on "/index.php/Onboarding"
    When I click "edit" next to the "Badge" heading
    And I replace the text in the edit box with "Ask at the front desk."
    And I press the "Save changes" button
    Then the message "Your edit was saved." appears
    And I should still see "Collect it from reception."
    But I should no longer see "Bring a photo."

  Scenario: Preview bold text from the toolbar
    Given I open "/index.php/Coffee_machine"
    When I click "Edit"
    And I clear the editor
    And I click the Bold icon in the toolbar
    Then the editor should contain "'''Bold text'''"
    When I click "Show preview"
    Then I should see "Remember that this is only a preview."

  Scenario: Start a topic on a talk page
    Given I open "/index.php/Travel_policy"
    When I click "Discussion"
    And I click "Add topic"
    And I enter "Night trains" as the subject
    And I write "Are sleepers allowed?" in the text area
    And I click "Save page"
    Then I should see the heading "Night trains"
    And I should see "Are sleepers allowed?"
