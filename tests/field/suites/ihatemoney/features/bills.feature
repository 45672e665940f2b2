Feature: Bills of a shared flat

  Scenario: Add a bill that everyone shares
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I click "Add a new bill"
    And I enter "Cleaning supplies" in "What?"
    And I choose "Chloe" from "Who paid?"
    And I enter "20" in "How much?"
    And I click "Submit"
    Then I should see "The bill has been added"
    And the "Cleaning supplies" row should show "20.00 (5.00 each)"

  Scenario: Correct the amount of a bill
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I click the pencil icon in the "Internet" row
    And I change "How much?" to "60"
    And I submit the form
    Then the message "The bill has been modified" appears
    And Amira's balance is "+78.00"

  Scenario: Delete a bill
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I click the delete icon next to "Cinema tickets"
    And I confirm by clicking "Are you sure?"
    Then I should see "The bill has been deleted"
    And "Cinema tickets" should no longer be listed
    And the bills table should have 4 rows

  Scenario: Search the bills
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I click "Show filters"
    And I type "Pizza" into the search box
    And I click the "Filter" button
    Then I should see "Pizza night"
    But I should not see "Groceries"

  Scenario: Show only what one person paid
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I click "Show filters"
    And I pick "Amira" in the payer dropdown
    And I click "Filter"
    Then 2 bills are listed
    And the table contains "Electricity" and "Internet"

  Scenario: Settle a debt
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I go to the "Settle" tab
    And I click "Register settlement" in the row for "Ben"
    Then I should see "Settlement bill has been successfully added"
    When I go back to "Bills"
    Then the "Settlement" row should show "17.00" under "How much?"
