Feature: Runs

  Background:
    Given I open "/"
    And I click "churn-prediction"

  Scenario: Filter the runs by a metric
    Then I should see "4 matching runs"
    When I enter "metrics.accuracy > 0.9" in the search box above the runs
    And I press Enter
    Then the table should have 2 runs
    And I should see "big-forest"
    But I should not see "baseline"

  Scenario: Read the details of a run
    When I open the run "boosted"
    Then the "Overview" tab should be selected
    And the "Status" should be "Finished"
    And the "model" parameter should be "xgboost"
    And the "accuracy" row should show "0.93"

  Scenario: Delete a run
    When I tick the checkbox in the "baseline" row
    And I click "Delete"
    Then I should see "1 experiment run will be deleted."
    When I click "Delete" in the "Delete Experiment Run" dialog
    Then I should see "3 matching runs"
    And I should not see "baseline"

  Scenario: Compare two runs
    When I select the "boosted" run
    Then the "Compare" button should be disabled
    When I also select the "small-forest" run
    And I click "Compare"
    Then I should see the heading "Comparing 2 Runs from 1 Experiment"
