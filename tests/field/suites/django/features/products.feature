Feature: Products

  Background:
    Given I open "/admin/shop/product/"
    And I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I click the "Log in" button

  Scenario: Page through the list
    Then I should see the "Select product to change" heading
    And I should see "7 products"
    And the table containing "Anchor" should have 5 rows
    And the "Price" column of the "Anchor" row should be "89.00"
    And the "Supplier" column of the "Buoy" row should be "Tidewater"
    And the "Status" column of the "Compass" row should be "Draft"
    And the "Launched" column of the "Anchor" row should be "March 5, 2024"
    And I should not see "Paddle"
    When I click the "2" link
    Then the table containing "Paddle" should have 2 rows
    And I should see "72.00" in the "Paddle" row
    And I should not see "Anchor"
    When I click the "Show all" link
    Then the table containing "Paddle" should have 7 rows

  Scenario: Search and filter
    When I search for "kayak"
    Then I should see "2 results"
    And I should see the "7 total" link
    And I should see "55.00" in the "Kayak cover" row
    And I should not see "Anchor"
    And I should see "By status"
    When I click the "On sale" link
    Then the URL should contain "status__exact=sale"
    And I should see "1 product"
    And I should see "640.00"
    And I should not see "Kayak cover"

  Scenario: Sort by price
    When I click the "Price" link
    Then I should see "19.90" in the "Dry bag" row
    And I should see the "Kayak cover" link
    And I should not see "640.00"
    And I should not see "Anchor"

  Scenario: Add a product with a variant
    When I click the "Add product" link
    Then I should see the "Add product" heading
    And I should see "The last part of the address."
    When I type "Bilge pump" into "Name" key by key
    Then the "Slug" field should have the value "bilge-pump"
    When I select "Nordkap" from "Supplier"
    And I fill in "Price" with "31.50"
    And I check "Featured"
    And I click "Add another Variant"
    And I fill in "#id_variant_set-0-colour" with "Grey"
    And I fill in "#id_variant_set-0-stock" with "4"
    And I click the "Save and continue editing" button
    Then I should see "The product “Bilge pump” was added successfully."
    And I should see the "Change product" heading
    And the "Price" field should have the value "31.50"
    And "Nordkap" should be selected in "Supplier"
    And the "Featured" checkbox should be checked
    And I should see "Grey, 4 left"

  Scenario: Mistakes in the form
    When I open "/admin/shop/product/add/"
    And I fill in "Slug" with "anchor"
    And I fill in "Name" with "Second anchor"
    And I fill in "Launched" with "soon"
    And I click the "Save" button
    Then I should see "Please correct the errors below."
    And I should see "Product with this Slug already exists."
    And I should see "This field is required."
    And I should see "Enter a valid date."
    And the "Name" field should have the value "Second anchor"
    And I should not see "successfully"

  Scenario: Edit a product and read its history
    When I click the "Compass" link
    Then the "Name" field should have the value "Compass"
    And "Draft" should be selected in "Status"
    And the "Featured" checkbox should be unchecked
    When I fill in "Price" with "49.00"
    And I select "On sale" from "Status"
    And I click the "Save" button
    Then I should see "The product “Compass” was changed successfully."
    And the "Price" column of the "Compass" row should be "49.00"
    And the "Status" column of the "Compass" row should be "On sale"
    When I click the "Compass" link in the "49.00" row
    And I click the "History" link
    Then I should see the "Change history: Compass" heading
    And the "Action" column of the "admin" row should be "Changed Price and Status."

  Scenario: Delete a product
    When I click the "Buoy" link
    And I click the "Delete" link
    Then I should see "Are you sure you want to delete the product"
    And I should see "Variants: 1"
    And I should see "Orange, 12 left"
    And I should see "No, take me back"
    When I click the "Yes, I’m sure" button
    Then I should see "The product “Buoy” was deleted successfully."
    And I should see "6 products"
    And I should not see "24.50"

  Scenario: Delete the selected products
    Then I should see "0 of 5 selected"
    When I check the checkbox in the "Anchor" row
    And I check the checkbox in the "Compass" row
    Then I should see "2 of 5 selected"
    When I select "Delete selected products" from "Action"
    And I click the "Go" button
    Then I should see "Products: 2"
    And I should see the "Compass" link
    And I should not see "Buoy"
    When I click the "Yes, I’m sure" button
    Then I should see "Successfully deleted 2 products."
    And I should see "5 products"
    And I should not see "Anchor"

  Scenario: A supplier in use is protected
    When I open "/admin/shop/supplier/"
    Then the "City" column of the "Nordkap" row should be "Narvik"
    And I should see "3 suppliers"
    When I click the "Nordkap" link
    And I click the "Delete" link
    Then I should see "would require deleting the following protected related objects"
    And I should see the "Anchor" link
    And I should not see the "Yes, I’m sure" button
