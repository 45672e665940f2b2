Feature: The model registry

  Scenario: Register a model
    Given I open "/"
    When I click "Models" in the top bar
    And I click "Try it now"
    And I click "Create Model"
    And I enter "fraud-model" in the "Model name" field
    And I click "Create"
    Then the page heading should be "fraud-model"
    And I should see "No models versions are registered yet."

  Scenario: Find a model and see its versions
    Given I open "/"
    When I go to "Models"
    And I close the popup
    And I filter the registered models by "churn"
    Then I should not see "demand-model"
    When I click "churn-classifier"
    Then I should see "Version 1" in the versions table
