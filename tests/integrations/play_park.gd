extends SceneTree
## Clicks a row of four roses in the guide's game, digs up what is planted next, and prints JSON.


func _initialize() -> void:
	var park := Node2D.new()
	park.set_script(load("res://main.gd"))
	park.party.wait_ms = 60_000
	root.add_child(park)
	while not park.party.is_running:
		OS.delay_msec(50)
		await process_frame
	for column in range(2, 6):
		_click(park, Vector2(column * 64 + 5, 130))
		await create_timer(0.2).timeout
	await create_timer(6).timeout
	var colours := {}
	for colour: Color in park.plants.values():
		colours[colour] = true
	var added: Array = park.plants.keys().slice(4).map(func(at: Vector2) -> Array: return [at.x, at.y])
	var first: Vector2 = park.plants.keys()[4]
	_click(park, first)
	await create_timer(4).timeout
	print(JSON.stringify({
		by_the_companion = added,
		colours = colours.size(),
		corrections = park.party.corrections.size(),
		planted_again = first in park.plants,
	}))
	quit()


func _click(park: Node2D, at: Vector2) -> void:
	var click := InputEventMouseButton.new()
	click.pressed = true
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = at
	park._input(click)
