Feature: Work on a repository

  Background:
    Given I open "/user/login"
    And I fill in "Username or Email Address" with "alice"
    And I fill in "Password" with "alice-pass-123"
    And I click the "Sign In" button

  Scenario: Report an issue
    When I open "/alice/webshop/issues/new"
    And I fill in "Title" with "Prices lack a currency"
    And I fill in "Leave a comment" with "Seen on the basket page"
    And I click the "Create Issue" button
    Then I should be on "/alice/webshop/issues/5"
    And the page title should contain "Prices lack a currency"
    And I should see "Seen on the basket page"
    And I should see "No Milestone"

  Scenario: Close an issue
    When I open "/alice/webshop/issues/3"
    Then the "Comment" button should be disabled
    When I click the "Close Issue" button
    Then I should see "closed this issue"
    And I should see the "Reopen" button
    When I open "/alice/webshop/issues"
    Then I should see the "3 Open" link
    When I click the "1 Closed" link
    Then I should see the "Typo in footer" link

  Scenario: Comment on an issue
    When I open "/alice/webshop/issues/2"
    And I fill in "Leave a comment" with "Planned for May"
    And I click the "Comment" button
    Then I should see "1 comment"
    And I should see "Planned for May"

  Scenario: Add a milestone
    When I open "/alice/webshop/milestones/new"
    And I fill in "Title" with "First release"
    And I click the "Create Milestone" button
    Then I should see "has been created."
    And I should see the "First release" link
    And I should see the "1 Open" link

  Scenario: Star a repository
    When I open "/alice/scratch"
    And I click the "Star" button
    Then I should see the "Unstar" button
    When I open "/alice?tab=stars"
    Then I should see the "scratch" link

  Scenario: Update the profile
    When I open "/user/settings"
    Then the "Username" field should have the value "alice"
    When I fill in "Full Name" with "Alice Moreau"
    And I fill in "Location" with "Lyon"
    And I click the "Update Profile" button
    Then I should see "Your profile has been updated."
    And the "Location" field should have the value "Lyon"
    When I open "/alice"
    Then I should see "Alice Moreau"

  Scenario: Create an organization
    When I open "/org/create"
    And I fill in "Organization Name" with "harbour"
    And I click the "Create Organization" button
    Then I should be on "/org/harbour/dashboard"
    When I open "/org/harbour/teams"
    Then I should see "Owners"
    And I should see "1 members"

  Scenario: List the accounts
    When I open "/-/admin/users"
    Then I should see "Total: 2"
    And the "Email Address" column of the "bob" row should be "bob@example.test"
    And I should see "Never Signed In" in the "bob" row
