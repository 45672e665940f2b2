Feature: Tickets

  Scenario: Create a ticket
    Given I open "/"
    When I click "New Ticket"
    And I fill in "Summary" with "Export orders as CSV"
    And I fill in "Description" with "Accounting needs a monthly export."
    And I select "enhancement" from the "Type" dropdown
    And I select "minor" from the "Priority" dropdown
    And I select "milestone3" from the "Milestone" dropdown
    And I click "Create ticket"
    Then the URL should contain "/ticket/6"
    And I should see "Export orders as CSV"
    And I should see "new enhancement"
    And I should see "minor" next to "Priority"

  Scenario: A ticket needs a summary
    Given I open "/newticket"
    When I fill in "Description" with "I forgot the summary."
    And I click "Create ticket"
    Then I should see the warning "Tickets must contain a summary."
    And the "Description" field should still contain "I forgot the summary."

  Scenario: Comment on a ticket
    Given I open "/ticket/1"
    When I fill in "Your email or username" with "carol"
    And I type "Reproduced on staging." into the comment box
    And I click "Submit changes"
    Then I should see "Reproduced on staging." under "Change History"
    And I should see "comment:1 by carol"

  Scenario: Raise the priority of a ticket
    Given I open "/ticket/4"
    When I expand the "Modify Ticket" section
    Then "major" should be selected in the "Priority" dropdown
    When I select "blocker" from the "Priority" dropdown
    And I click "Submit changes"
    Then the change history should show "major → blocker"

  Scenario: A resolved ticket leaves the active tickets report
    Given I open "/ticket/3"
    When I expand the "Modify Ticket" section
    And I choose the "resolve as" radio button
    And I click "Submit changes"
    Then I should see "closed defect (fixed)"
    When I click "View Tickets"
    And I click "Active Tickets"
    Then I should see "4 matches"
    And I should not see "Typo in the footer"
