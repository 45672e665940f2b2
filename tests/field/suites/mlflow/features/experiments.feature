Feature: Experiments

  Scenario: Create an experiment
    Given I open "/"
    When I click the plus icon next to "Experiments"
    And I fill in "Experiment Name" with "fraud-detection"
    And I click "Create"
    Then I should see "fraud-detection" in the list of experiments
    And I should see "No runs logged"

  Scenario: An experiment needs a name
    Given I open "/"
    When I click the create experiment button
    Then the "Create Experiment" dialog should be open
    When I click "Create" without entering a name
    Then I should see "Please input a new name for the new experiment."

  Scenario: Rename an experiment
    Given I open "/"
    When I click the pencil icon next to "demand-forecast"
    And I change "New experiment name" to "bread-forecast"
    And I click "Save"
    Then I should see "bread-forecast"
    But I should not see "demand-forecast"

  Scenario: Delete an experiment
    Given I open "/"
    When I click "Delete experiment" in the "old-prototype" row
    Then the dialog should say "will be deleted"
    When I confirm with "Delete"
    Then "old-prototype" should no longer be listed

  Scenario: Search the experiments
    Given I am on the home page
    When I type "demand" into "Search experiments"
    Then I should see "demand-forecast"
    And "churn-prediction" should not be visible

  Scenario: A description survives a reload
    Given I open "/"
    When I click "demand-forecast"
    And I click "Add Description"
    And I type "Loaves per shop and day" in the text box of the dialog
    And I click the "Save" button
    And I reload the page
    Then I should see "Loaves per shop and day"
    And there should be no "Add Description" button
