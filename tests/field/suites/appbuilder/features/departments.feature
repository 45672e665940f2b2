Feature: Departments

  Background:
    Given I open "/login/"
    And I type "admin" into the Username field
    And I type "admin-pass-123" into the Password field
    And I click "Sign In"
    And I go to "Staff" > "Departments"

  Scenario: See who works in Sales
    When I click the show icon for "Sales"
    And I click the "List Employee" tab
    Then I should see "Chloe Martin"
    And I should see "Farid Haddad"
    But I should not see "Amira Khan"

  Scenario: Department names are unique
    When I click the plus icon
    And I type "Finance" into "Name"
    And I press "Save"
    Then I get the error "Already exists."
    And I should still see "Add Department"

  Scenario: Rename a department
    When I edit the "Typing pool" row
    And I set the name to "Office services"
    And I click "Save"
    Then the list should include "Office services"
    And the list should not include "Typing pool"
    And I should see "Record Count: 4"
