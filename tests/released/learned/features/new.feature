Feature: Not accepted yet

  Scenario: Release a berth
    Given I open "/desk.html"
    When I click "Release" in the "Skua" row
    Then the table should have 1 row
    And I should not see "Skua"
