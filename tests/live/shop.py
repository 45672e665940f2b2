SHOP = """
    <title>Shop</title><h1>Boats</h1><p id="basket">Basket: 0</p><p>Nothing chosen yet</p>
    <button onclick="basket.textContent = 'Basket: ' + ++count; basket.nextSibling.hidden = true; fetch('/add', {method: 'POST'})">Add</button>
    <button onclick="if (confirm('Empty it?')) basket.textContent = 'Basket: empty'">Empty</button>
    <button onclick="alert('Saved for later')">Keep</button><button disabled>Pay</button>
    <label>Name <input></label><label>Size <select><option>Small<option>Large</select></label>
    <label><input type="checkbox"> Gift wrap</label>
    <table><tr><th>Who<th></tr>
      <tr><td>Ines<td><button onclick="this.closest('tr').remove()">Delete</button></tr>
      <tr><td>Omar<td><button onclick="this.closest('tr').remove()">Delete</button></tr></table>
    <script>let count = 0</script>
"""  # noqa: E501


def open_shop(site):
    site["/"], site["/add"] = SHOP, {}
