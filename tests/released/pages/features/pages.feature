Feature: Small pages

  Scenario: Cells and terms
    Given I open "/parcels.html"
    Then the "Sender" column of the "Crate" row should be "Ines"
    And the "Weight" column of the "Tube" row should not contain "12"
    And the "Driver" should be "Pia"
    And the "Total weight" should be "13 kg"
    And the "Stops" list should have 3 items

  Scenario: A row goes
    Given I open "/parcels.html"
    When I click "Delete" in the "Crate" row
    Then the "Parcels" table should have 1 row
    And I should not see "Ines"

  Scenario Outline: Cards
    Given I open "/plans.html"
    When I click "Pick" in the "<plan>" card
    Then I should see "You picked <plan>"
    And I should see "Insurance" in the "Extras" section
    And I should not see "Insurance" in the "Coming soon" section

    Examples:
      | plan  |
      | Basic |
      | Plus  |

  Scenario: Negations
    Given I open "/contact.html"
    When I fill in "Name" with "Ada"
    Then the "Name" field should not be empty
    And the "Name" field should not have the value "Bob"
    When I click "Plans"
    Then the URL should not contain "contact"
    And I should not be on "/contact.html"

  Scenario: A form
    Given I open "/contact.html"
    When I fill in "Name" with "Ada {unique:id}"
    And I select "Delivery" from "Topic"
    And I check "Send me a copy"
    Then I click "Save"
    And I should see "Thanks, Ada {unique:id}"
