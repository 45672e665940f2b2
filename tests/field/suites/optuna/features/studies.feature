Feature: The list of studies

  Scenario: Create a study that maximizes
    Given I open "/"
    When I click "CREATE"
    And I enter "cake-icing" as the study name
    And I select "Maximize" for "Objective 0"
    And I click "CREATE" in the dialog
    Then I should see "Success to create a study (study_name=cake-icing)"
    And the "cake-icing" card should show "Direction: MAXIMIZE"

  Scenario: Create a study with two objectives
    Given I am on the dashboard
    When I click the "CREATE" button
    And I fill in "Study name" with "cost-and-taste"
    And I click "ADD"
    Then the dialog shows "Objective 1"
    When I confirm with "CREATE"
    Then I should see "Direction: MINIMIZE, MINIMIZE"
    And there should be 5 studies

  Scenario: A study name cannot be used twice
    Given I open "/"
    When I click "CREATE"
    And I type "pizza-dough" into "Study name"
    Then I should see an error containing "is already used"
    And the "CREATE" button in the "New Study" dialog should be disabled

  Scenario: Rename a study
    Given I open "/"
    When I click the pencil icon on the "pizza-dough" card
    And I enter "focaccia-dough" in the "Study name" field
    And I click "RENAME"
    Then "focaccia-dough" appears in the list of studies
    And I should not see "pizza-dough" any more

  Scenario: Delete a study
    Given I open "/"
    When I click the trash icon on the "old-experiment" card
    Then I am asked "Are you sure you want to delete a study (id=4)?"
    When I click "YES"
    Then I should see "Success to delete a study (id=4)"
    And the study "old-experiment" is gone

  Scenario: Search for studies
    Given I am on the dashboard
    When I search for "bread"
    Then I should see "bread-recipe" and "bread-baking-time"
    But I should not see "pizza-dough"

  Scenario: Oldest study first
    Given I open "/"
    When I change the sort order to "Sort ascending"
    Then the first study should be "1. bread-recipe"
    And "pizza-dough" should come before "old-experiment"
