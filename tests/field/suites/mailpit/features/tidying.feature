Feature: Tidying the mailbox

  Background:
    Given I am on the home page

  Scenario: Delete one message
    When I click on the "Spring sale" email
    And I click "Delete"
    And I click "Return to inbox"
    Then I should not see "Spring sale"
    And I should see "1-6 of 6"

  Scenario: Think better of deleting everything
    When I click "Delete all"
    Then a dialog warns "This will permanently delete 7 messages."
    When I click "Cancel"
    Then the dialog should close
    And I should still see "Payment failed"

  Scenario: Delete the mail of one recipient
    When I search for "to:amira"
    And I click "Delete all"
    And I click "Delete" in the confirmation dialog
    And I go back to the Inbox
    Then the inbox should have 5 messages
    And I should not see "amira@example.com"

  Scenario: Mark a message unread again
    When I click "Reset your password"
    And I click "Return to inbox"
    Then the unread count next to "Inbox" should be 6
    When I open "Reset your password" again
    And I click the "Mark unread" button
    And I click "Return to inbox"
    Then the unread count next to "Inbox" should be 7

  Scenario: Mark everything as read
    When I click "Mark all read"
    Then I should see "This will mark 7 messages as read."
    When I press "Confirm"
    Then "Mark all read" should be disabled

  Scenario: Rename a tag
    When I choose "Edit tags" from the "Tags" menu
    And I replace "marketing" with "promotions"
    And I click "Save"
    And I close the dialog
    Then the "Spring sale" message should be tagged "promotions"
    And I should not see "marketing"
