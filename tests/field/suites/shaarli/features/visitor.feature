Feature: Browsing as a visitor

  Scenario: Private links need a login
    Given I open "/"
    Then I should not see "Birthday present ideas"
    When I click the login icon in the top bar
    And I log in as "admin" with password "admin-pass-123"
    Then "Birthday present ideas" should be marked "Private"

  Scenario: Wrong password
    Given I go to "/login"
    When I type "admin" in the Username field
    And I type "nope" in the Password field
    And I click the "Login" button
    Then I should see "Wrong login/password."
    And the menu should not offer "Tools"

  Scenario: Search the descriptions
    Given I visit the home page
    When I type "starter" into "Search text" and press Enter
    Then I should see "1 result for starter"
    And I should see "Sourdough for beginners"
    But I should not see "Lentil soup"

  Scenario: Browse from the tag cloud
    Given I open "/"
    When I go to the "Tag cloud" page
    And I click "travel"
    Then I should see the following bookmarks:
      | Walking in the Dolomites |
      | Night trains of Europe   |
    And "Lentil soup" is not shown

  Scenario: Filter by a tag and take the filter off
    Given I open "/"
    When I click the "cooking" tag on "Lentil soup"
    Then I should see "2 results tagged"
    And the "Filter by tag" field should contain "cooking"
    When I click the x next to the "cooking" filter
    Then 5 bookmarks should be listed
