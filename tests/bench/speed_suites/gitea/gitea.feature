Feature: Gitea

  Scenario: Sign in
    Given I open "/user/login"
    When I fill in "Username or Email Address" with "alice"
    And I fill in "Password" with "alice-pass-123"
    And I click the "Sign In" button
    Then the page title should contain "Dashboard"

  Scenario Outline: Read an issue
    Given I open "/alice/webshop/issues"
    When I click the "<title>" link
    Then I should be on "/alice/webshop/issues/<number>"
    And I should see the "Close Issue" button

    Examples: {data:issues}

  Scenario Outline: Search the issues
    Given I open "/alice/webshop/issues?q=<word>"
    Then I should see the "1 Open" link
    And I should see the "<title>" link

    Examples: {data:issues}

  Scenario Outline: Report an issue
    Given I open "/alice/scratch/issues/new"
    When I fill in "Title" with "<word> {unique:title}"
    And I click the "Create Issue" button
    Then the page title should contain "<word> {unique:title}"

    Examples: {data:issues}

  Scenario Outline: Add a milestone
    Given I open "/alice/scratch/milestones/new"
    When I fill in "Title" with "<word> {unique:title}"
    And I click the "Create Milestone" button
    Then the page title should contain "Milestones"
    And I should be on "/alice/scratch/milestones"

    Examples: {data:issues}
