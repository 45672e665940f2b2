Feature: Employees

  Background:
    Given I open "/login/"
    And I type "admin" into the Username field
    And I type "admin-pass-123" into the Password field
    And I click "Sign In"
    And I click "Staff"
    And I click "Employees"

  Scenario: Add an employee
    When I click the "+" button
    And I fill in "Name" with "Grace Lin"
    And I select "Finance" as the Department
    And I fill in "City" with "York"
    And I click "Save"
    Then I should see "Added Row"
    And I should see "Finance" in the "Grace Lin" row
    And the record count should be 7

  Scenario: The salary has to be a number
    When I click the add button
    And I enter "Hugo" for Name
    And I enter "lots" for Salary
    And I submit the form
    Then I should see "Not a valid integer value." below the Salary field
    And the Name field should still contain "Hugo"

  Scenario: An employee moves and works from home
    When I click the edit icon in the row for "Ben Okafor"
    And I change "City" to "Cardiff"
    And I tick the "Remote" checkbox
    And I click "Save"
    Then the "Ben Okafor" row should contain "Cardiff"
    When I view the details of "Ben Okafor"
    Then "Remote" should be "True"

  Scenario: Delete an employee
    When I click the delete icon next to "Farid Haddad"
    Then I should see "Are you sure you want to delete this item?"
    When I click "OK"
    Then "Farid Haddad" should not be in the list
    And I should see "Record Count: 5"

  Scenario: Sort by salary
    When I sort the table by "Salary"
    Then "Farid Haddad" should be in the first row
    When I click the "Salary" header again
    Then "Amira Khan" should come before "Farid Haddad"

  Scenario: Filter by city
    When I expand the "Search" panel
    And I click "Add Filter"
    And I choose "City" from the list
    And I type "Bristol" in the "City" box
    And I click the "Search" button
    Then the table should have 2 rows
    And I should see "Elena Rossi"
    But I should not see "Chloe Martin"

  Scenario: Look at a record and return
    When I click the magnifying glass in the "Elena Rossi" row
    Then I should see "Show Employee"
    And the Start Date should be "2023-05-02"
    When I click the back arrow
    Then I should be back on "List Employee"
