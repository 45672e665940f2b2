Feature: Managing sessions

  Background:
    Given I open "/orga/login/"
    And I fill in "Email address" with "admin@example.test"
    And I fill in "Password" with "admin-pass-123"
    And I click "Log in"
    # The update notice covers the buttons at the top of each page until it is clicked.
    And I click the "Starting with version 1.1.0" banner
    And I open "/orga/event/democon/submissions/"

  Scenario: Search sessions by title
    When I type "Persevering systemic" into the "Search" field
    And I click the "Search" button
    Then I should see "1 session"
    And the table should have 1 row
    And the "Persevering systemic strategy" row should contain "Anthony Harris"

  Scenario: Filter sessions by state
    When I select "Rejected (28)" from the "Proposal states" dropdown
    And I click the "Search" button
    Then I should see "28 sessions"
    And the "State" of "Team-oriented value-added forecast" should be "not accepted"
    But I should not see "Persevering systemic strategy"

  Scenario: Add a proposal
    When I click "Add new session or proposal"
    And I fill in "Proposal title" with "Testing without tears"
    And I select "Workshop (90 minutes)" from the "Session type" dropdown
    And I select "Cloned" from the "Track" dropdown
    And I fill in "Abstract" with "A hands-on introduction to browser tests."
    And I click "Save"
    Then the page heading should contain "Testing without tears"
    And I should see "submitted"
    And the "Track" dropdown should show "Cloned"

  Scenario: Rename a session
    When I click "Persevering systemic strategy"
    And I change "Proposal title" to "A strategy that lasts"
    And I click "Save"
    Then the page heading should contain "A strategy that lasts"
    When I open "/orga/event/democon/submissions/"
    Then I should see "A strategy that lasts" in the table
    And I should not see "Persevering systemic strategy"

  Scenario: Feature a session
    When I tick the "Featured" checkbox in the "Virtual regional system engine" row
    And I reload the page
    Then the "Featured" checkbox in the "Virtual regional system engine" row should be checked
    And the "Featured" checkbox in the "Persevering systemic strategy" row should not be checked

  Scenario: Delete a session
    When I click the delete icon in the "Cross-group holistic focus group" row
    Then I should see "Please confirm that you really want to change the state of this proposal."
    When I click "Do it"
    Then I should see "63 sessions"
    And I should not see "Cross-group holistic focus group"
