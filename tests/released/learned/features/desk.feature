Feature: Harbour desk

  Scenario: Book a berth
    Given I open "/desk.html"
    When I fill in "Boat name" with "Petrel"
    And I click "Save"
    Then I should see "Booked Petrel"
    And I should not see "Fully booked"

  Scenario: Book again
    Given I open "/desk.html"
    When I fill in "Boat name" with "Fulmar"
    And I click "Save"
    Then I should see "Booked Fulmar"

  Scenario: Book a third
    Given I open "/desk.html"
    When I fill in "Boat name" with "Gannet"
    And I click "Save"
    Then I should see "Booked Gannet"

  Scenario: Read the terms
    Given I open "/desk.html"
    Then I should see "40 euro"
    And I should see "paid on arrival"
    And I should not see the "Delete" button
    And the URL should not contain "login"
