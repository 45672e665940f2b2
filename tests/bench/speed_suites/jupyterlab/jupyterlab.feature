Feature: JupyterLab
  Each scenario has a workspace of its own, changes no file and starts no kernel, so workers can share one server.

  Scenario: Sign in
    Given I open "/login?next=/api/me"
    When I fill in "Password" with "admin-pass-123"
    And I click the "Log in" button
    Then I should be on "/api/me"

  Scenario Outline: Read a file
    Given I open "/lab/workspaces/{unique:workspace}"
    When I double-click "<file>"
    Then I should see "<line>"

    Examples: {data:files}

  Scenario Outline: Look into a folder
    Given I open "/lab/workspaces/{unique:workspace}"
    Then I should see "<file>"
    When I double-click "data"
    Then I should see "prices.json"

    Examples: {data:files}

  Scenario Outline: Read the version
    Given I open "/lab/workspaces/{unique:workspace}"
    Then I should see "<file>"
    When I click the "Help" menu item
    And I click the "About JupyterLab" menu item
    Then I should see "Project Jupyter Contributors"

    Examples: {data:files}
