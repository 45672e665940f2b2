Feature: Wiki

  Scenario: Create a wiki page
    Given I open "/wiki/ReleaseChecklist"
    And I see "The page ReleaseChecklist does not exist"
    When I click "Create this page"
    And I enter the following text in the editor:
      """
      = Release checklist =
      Tag the build before you deploy.
      """
    And I click "Submit changes"
    Then I should see "Your changes have been saved in version 1"
    And I should see the heading "Release checklist"
    And I should see "Tag the build before you deploy."
