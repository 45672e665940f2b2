Feature: Working on issues

  Scenario: Report a new issue
    Given I open "/"
    When I click "Create New" under "Issues"
    And I fill in "Title" with "Projector has no cable"
    And I select "bug" from "Priority"
    And I type "Room 4" into "Change Note"
    And I click "Submit New Entry"
    Then I should see "issue 7 created"
    And the status should be "unread"

  Scenario: An issue needs a priority
    Given I open "/"
    When I click the first "Create New" link
    And I enter "Projector has no cable" as the title
    And I press the "Submit New Entry" button
    Then I should see the error "Required issue property priority not supplied"
    And the "Title" field should still contain "Projector has no cable"

  Scenario: A resolved issue leaves the list
    Given I open "/"
    When I click "VPN drops every hour"
    And I change the "Status" to "resolved"
    And I click "Submit Changes"
    Then I should see "issue 2 status edited ok"
    And the history should show "status: in-progress -> resolved"
    When I click "Show All"
    Then I should not see "VPN drops every hour"

  Scenario: Assign an issue
    Given I am on "/"
    When I follow "Show Unassigned"
    And I open the issue "Standing desks for support"
    And I choose "bob" in the "Assigned To" dropdown
    And I click "Submit Changes"
    And I click "Show All" in the sidebar
    Then the "Standing desks for support" row should show "bob" in the "Assigned To" column

  Scenario: Add a note and remove it again
    Given I open "/"
    When I click on "Printer on floor 2 jams"
    And I write "Ordered a new roller" in the "Change Note" box
    And I click "Submit Changes"
    Then I should see "Ordered a new roller" under "Messages"
    When I click the "remove" button
    Then I should see "issue 1 messages edited ok"
    And "Ordered a new roller" should be gone

  Scenario: Add a keyword
    Given I open "/"
    When I click "Edit Existing"
    Then the "Continue adding keywords." checkbox should be ticked
    When I fill in "Keyword" with "software"
    And I click "Submit New Entry"
    Then a green message says "keyword 3 created"
    And "software" should be listed under "Existing Keywords"
