Feature: Rows

  Background:
    Given I open "/?sqlite="
    And I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I fill in "Database" with "library.db"
    And I click "Login"

  Scenario: Add a member
    When I click "select" next to "members"
    And I click "New item"
    And I fill in the form with:
      | name  | Dev Patel       |
      | email | dev@example.com |
      | city  | York            |
    And I click "Save"
    Then I should see "Item 4 has been inserted."
    And the row for "Dev Patel" should contain "York"

  Scenario: Change the number of copies
    When I click "books" in the sidebar
    And I click "Select data"
    And I click "edit" in the "Emma" row
    Then the "year" field should have the value "1815"
    When I change "copies" to "9"
    And I click "Save"
    Then I should see "Item has been updated."
    And the "copies" column of the "Emma" row shows "9"

  Scenario: Delete a member
    When I click "select" next to "members"
    And I tick the checkbox for "Ben Okafor"
    And I click "Delete" and accept the confirmation
    Then I should see "1 item has been affected."
    And "Ben Okafor" should be gone from the table

  Scenario: Two members cannot share an email address
    When I open the "members" table
    And I follow the "New item" link
    And I enter "Amira Again" in the name field
    And I enter "amira@example.com" in the email field
    And I press the Save button
    Then an error says "UNIQUE constraint failed: members.email"
    And I should still be on the "Insert: members" page

  Scenario: Sort the books by year
    When I click "books" in the sidebar
    And I click "Select data"
    And I click the "year" column header
    Then the first row should contain "Emma"
    And the last row should contain "Anna Karenina"

  Scenario: Find the later books
    When I click "select" next to "books"
    And I expand the "Search" section
    And I choose "year" in the first search dropdown
    And I choose ">" as the operator
    And I type "1850" as the search value
    And I click the "Select" button
    Then I should see "3 rows"
    And I should not see "Persuasion"

  Scenario: Follow a book to its author
    When I click "select" next to "books"
    And I click "3" in the "Frankenstein" row
    Then I should see "Select: authors"
    And the table should list "Mary Shelley"
    When I go back
    Then I should see "Select: books"
