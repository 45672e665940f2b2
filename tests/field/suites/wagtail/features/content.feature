Feature: Content and settings

  Background:
    Given I open "/admin/pages/3/"
    And I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I click the "Sign in" button

  Scenario: Browse and search the pages
    Then the page title should contain "Exploring"
    And the table should have 4 rows
    And the "Type" column of the "Old news" row should be "Article page"
    And I should see "live" in the "Spring sale" row
    And I should see "1-4 of 4"
    When I open "/admin/pages/search/?q=winter"
    Then I should see the "Winter opening hours" link
    And I should not see "Team update"

  Scenario: Publish a new page
    When I open "/admin/pages/add/home/articlepage/3/"
    And I fill in "Title" with "Autumn market"
    And I click the "More actions" button
    And I click the "Publish" button
    Then I should see "Page 'Autumn market'"
    And I should see "published."
    And I should see the "View live" link
    And the table should have 5 rows
    When I open "/autumn-market/"
    Then I should see the "Autumn market" heading

  Scenario: Copy a page
    When I open "/admin/pages/4/copy/"
    Then the "New title" field should have the value "Spring sale"
    And the "Alias" checkbox should be unchecked
    When I click the "Copy this page" button
    Then I should see "This slug is already in use"
    When I fill in "New title" with "Summer sale"
    And I fill in "New slug" with "summer-sale"
    And I click the "Copy this page" button
    Then I should see "Page 'Spring sale' copied."
    And I should see "draft" in the "Summer sale" row
    And the table should have 5 rows

  Scenario: Unpublish a page
    When I open "/admin/pages/6/unpublish/"
    Then I should see "Are you sure you want to unpublish this page?"
    When I click the "Yes, unpublish it" button
    Then I should see "Page 'Old news' unpublished."
    And I should see "draft" in the "Old news" row
    And I should not see "draft" in the "Team update" row
    When I open "/admin/pages/6/history/"
    Then the "User" column of the "Unpublished" row should contain "admin"

  Scenario: Delete a page
    When I open "/admin/pages/7/delete/"
    Then I should see "Are you sure you want to delete this page?"
    And I should see the "No, don't delete it" link
    And I should see the "unpublish the page" link
    When I click the "Yes, delete it" button
    Then I should see "Page 'Team update' deleted."
    And the table should have 3 rows
    And I should not see the "Team update" link

  Scenario: Rename an image
    When I open "/admin/images/1/"
    Then the "Title" field should have the value "Harbour"
    And I should see the "harbour.png" link
    And I should see "Max dimensions"
    And I should see the "Used 0 times" link
    When I fill in "Title" with "Old port"
    And I click the "Save" button
    Then I should see "Image 'Old port' updated."
    And I should not see "Harbour"

  Scenario: Add a redirect
    When I open "/admin/redirects/add/"
    Then the "Permanent" checkbox should be checked
    When I fill in "Redirect from" with "/offers"
    And I fill in "Redirect to any URL" with "https://shop.example.test/"
    And I uncheck "Permanent"
    And I click the "Create" button
    Then I should see "Redirect '/offers' added."
    And the "To" column of the "/offers" row should be "https://shop.example.test/"
    And the "Type" column of the "/offers" row should be "temporary"
    And the table should have 1 row

  Scenario: Edit a user
    When I open "/admin/users/"
    Then the table should have 2 rows
    And the "Access level" column of the "admin" row should be "Admin"
    When I click the "eddie" link
    Then the "Email" field should have the value "eddie@example.test"
    When I fill in "First Name" with "Eddie"
    And I fill in "Last Name" with "Marsh"
    And I click the "Save" button
    Then I should see "User 'eddie' updated."
    And the "Username" column of the "Eddie Marsh" row should be "eddie"

  Scenario: Add a collection
    When I open "/admin/collections/"
    Then I should see "No collections have been created."
    When I click the "Add a collection" link
    And I fill in "Name" with "Press photos"
    And I select "Root" from "Parent"
    And I click the "Create" button
    Then I should see "Collection 'Press photos' created."
    And I should see the "Press photos" link
    And I should not see "No collections have been created."
