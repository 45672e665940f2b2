Feature: Trials and notes

  Scenario: Look up the best trial
    Given I open "/"
    When I open the "bread-recipe" study
    And I click the menu icon
    And I click "Trials (List)"
    And I select "Trial 2"
    Then "Trial 2" should be marked "Best Trial"
    And the "Value" should be "9.5"
    And I should see "flour spelt"

  Scenario: Hide the completed trials
    Given I open "/dashboard/studies/2/trials"
    And the page shows "4 Trials"
    When I click the filter icon
    And I untick "Complete (3)"
    And I press Escape
    Then I should see "1 Trials"
    And "Trial 0" should not be in the list

  Scenario: Give up on a running trial
    Given I open "/"
    When I click "bread-baking-time"
    And I expand the side menu
    And I go to "Trials (List)"
    And I click "Trial 3"
    And I click "FAIL TRIAL"
    Then "Trial 3" should have the status "Fail"
    And the "FAIL TRIAL" button should disappear

  Scenario: Rewrite the note of a study
    Given I open "/dashboard/studies/3/note"
    And I can see "Let it rest overnight."
    When I click the edit icon
    And I replace the text in the editor with "Use cold water."
    And I click "SAVE"
    And I reload the page
    Then I should see "Use cold water."
    And I should not see "Let it rest overnight."

  Scenario: Leave a note on a trial
    Given I open "/dashboard/studies/1/trials"
    When I click "Trial 2"
    And I click the pencil under "Note"
    And I write "Best crust so far" in the Markdown Editor
    And I save the note
    Then the message "Success to save the note" is shown
    And the note reads "Best crust so far"
