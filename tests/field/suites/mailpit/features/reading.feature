Feature: Finding and reading mail

  Background:
    Given I open "/"

  Scenario: Read an invoice
    When I open the message "Invoice for March"
    Then the sender should be "billing@shop.example"
    And the message body should say "The amount due is 84 euros."
    And I should see "Attachment (1)"

  Scenario: Search and then clear the search
    When I search the mailbox for "order"
    Then I should see "Order 1041 confirmed"
    But I should not see "Spring sale"
    When I clear the search
    Then all 7 messages are listed again

  Scenario: A search that finds nothing
    When I type "giraffe" into "Search mailbox"
    And I press Enter
    Then I should see "No results for giraffe"
    And the "Delete all" button should be disabled

  Scenario: Filter by tag
    When I click the "billing" tag in the sidebar
    Then the search box should contain "tag:billing"
    And I should see "Payment failed" and "Invoice for March"
    And "Welcome to Harbour Books" should not be listed

  Scenario: Look for one header
    When I click "Payment failed"
    And I switch to the "Headers" tab
    Then I should see "Message-Id"
    When I enter "Return" in the "Filter headers..." box
    Then I should see "Return-Path"
    And "Message-Id" is no longer shown

  Scenario: Hide the link check
    When I click the gear icon
    And I turn off "Show link check message tab"
    And I close the settings dialog
    And I click "Spring sale"
    Then I should see the "Headers" tab
    But there should be no "Link Check" tab
