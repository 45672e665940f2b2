Feature: Accounts and what they may do

  Scenario: The two passwords of a new account must match
    Given I open "/"
    When I click "Create account"
    And I fill in "Username" with "Carol"
    And I fill in "Password" with "carol-pass-123"
    And I fill in "Confirm password" with "carol-pass-456"
    And I submit the form
    Then I should see the error "The passwords you entered do not match."

  Scenario: Log in and save a real name
    Given I open "/index.php/Special:UserLogin"
    When I enter "Bob" in the "Username" field
    And I enter "bob-pass-123" in the "Password" field
    And I click the "Log in" button
    And I click "Preferences"
    And I set "Real name" to "Bob Baker"
    And I click "Save"
    Then I should see "Your preferences have been saved."
    And the "Real name" field should contain "Bob Baker"

  Scenario: Watch a page with the star
    Given I open "/index.php/Special:UserLogin"
    And I log in as "Bob" with the password "bob-pass-123"
    When I click "Travel policy"
    And I click the star icon
    Then a notification should say "have been added to your watchlist"
    When I click "Watchlist" at the top of the page
    Then I should see "2 pages are on your Watchlist"

  Scenario: Rename a page
    Given I open "/index.php/Special:UserLogin"
    And I fill in "Username" with "Bob"
    And I fill in "Password" with "bob-pass-123"
    And I click the "Log in" button
    When I click "Coffee machine"
    And I choose "Move" from the "More" menu
    And I change the new title to "Espresso machine"
    And I click the "Move page" button
    Then I should see "Move succeeded"

  Scenario: An administrator deletes a page
    Given I open "/index.php/Special:UserLogin"
    And I type "Admin" into "Username"
    And I type "admin-pass-123" into "Password"
    And I press Enter
    When I go to "/index.php/Old_fax_numbers"
    And I open the "More" menu
    And I click "Delete"
    And I click "Delete page"
    Then the page should say that "Old fax numbers" has been deleted
