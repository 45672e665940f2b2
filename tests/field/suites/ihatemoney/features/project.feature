Feature: Projects and their participants

  Scenario: A wrong private code is refused
    Given I am on the home page
    When I fill in "Project identifier" with "flatshare"
    And I fill in "Private code" with "wrong-code" under "Log in to an existing project"
    And I click "Log in"
    Then I should see the error "This private code is not the right one"
    And there should be no "Add a new bill" button

  Scenario: Start a new project
    Given I am on the home page
    When I enter "Ski trip" as the project name
    And I enter "snow-2025" in "Private code" in the "Create a new project" form
    And I enter "ben@example.com" as the email
    And I click "Create"
    Then I should see "No bills"
    And the "Add a new bill" button should be disabled

  Scenario: A new flatmate moves in
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I type "Elena" in the "Add participant" field
    And I click "Add"
    Then I should see "Elena has been added"
    And the sidebar should list "Elena"

  Scenario: The same participant cannot be added twice
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I type "Ben" in the "Add participant" field
    And I press the "Add" button
    Then an error says "This project already have this participant"

  Scenario: Rename a participant
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I hover over "Dev" in the sidebar
    And I click "edit" next to "Dev"
    And I replace the name with "Devika"
    And I click "Save"
    Then I should see "Participant 'Devika' has been modified"

  Scenario: Rename the project
    Given I open "/"
    And I log in with project identifier "flatshare" and private code "flatshare-pass-123"
    When I choose "Settings" from the "Flatshare" menu
    And I set "Project name" to "Maple Street"
    And I enter "flatshare-pass-123" in "Current private code"
    And I save the changes
    Then I should see "Project settings have been changed successfully."
    And the top bar shows "Maple Street"
