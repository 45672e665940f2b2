Feature: Project administration

  Scenario: A new component is offered on the ticket form
    Given I open "/"
    When I click "Admin"
    And I click "Components" in the sidebar
    And I fill in "Name" with "Payments"
    And I fill in "Owner" with "dana"
    And I click "Add"
    Then I should see 'The component "Payments" has been added.'
    And the "Payments" row should contain "dana"
    When I click "New Ticket"
    Then the "Component" dropdown should have the option "Payments"

  Scenario: Remove a component
    Given I open "/admin/ticket/components"
    Then the "Remove selected items" button should be disabled
    When I tick the checkbox in the "component2" row
    And I click "Remove selected items"
    Then I should see "The selected components have been removed."
    And I should see "component1"
    But I should not see "component2"

  Scenario: Delete a milestone
    Given I open "/roadmap"
    When I click "milestone4"
    And I click "Delete milestone"
    Then I should see "Are you sure you want to delete this milestone?"
    When I click "Delete milestone"
    Then I should be on "/roadmap"
    And I should see 'The milestone "milestone4" has been deleted.'
    And there should be no "milestone4" link
