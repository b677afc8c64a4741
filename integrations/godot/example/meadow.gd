extends Node2D
## The player's controls, and saving.

const Garden := preload("garden.gd")
const _MOST_CHORES := 8

signal player_began(action: String, target: Variant)
signal announced(text: String)

var save_path := "user://meadow.save"
## What the player has clicked and not yet begun: an action and a target each.
var chores := []

@onready var garden: Garden = $Garden
@onready var player := $Player
@onready var party := $/root/Party


func _physics_process(_delta: float) -> void:
	while player.action.is_empty() and chores:
		var chore: Array = chores.pop_front()
		if garden.allows(chore[0], chore[1]):
			if chore[0] != "walk":
				player_began.emit(chore[0], chore[1])
			player.begin(chore[0], chore[1])


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index <= MOUSE_BUTTON_RIGHT:
		click(event.position, event.button_index == MOUSE_BUTTON_RIGHT)
	elif event is InputEventKey and event.pressed and not event.echo:
		press(event.keycode, get_global_mouse_position())


func click(at: Vector2, is_right: bool) -> void:
	var crow := garden.nearest_crow(at)
	var bed := Garden.middle(Garden.bed_at(at))
	var sowing := "sow_bluebell" if is_right else "sow_poppy"
	if crow and crow.position.distance_to(at) < Garden.TILE * 0.7:
		_drop_all_for("shoo", crow)
	elif not garden.allows(sowing, bed) and not garden.allows("pick", bed):
		_drop_all_for("walk", Garden.on_lawn(at))
	elif chores.size() < _MOST_CHORES:
		chores.append([sowing if garden.allows(sowing, bed) else "pick", bed])


func press(key: Key, pointer: Vector2) -> void:
	match key:
		KEY_F5:
			save_game()
		KEY_F9:
			load_game()
		KEY_N:
			get_tree().reload_current_scene.call_deferred()
		KEY_X:
			party.correct($Pip/Companion)
		KEY_C:
			party.order("")
	for order: Dictionary in party.orders:
		if order.key == OS.get_keycode_string(key).to_lower():
			party.order(order.name, Garden.on_lawn(pointer))


func save_game() -> void:
	var state := {garden = garden.state(), player = player.position, pip = $Pip.position}
	state.party = await party.save()
	var file := FileAccess.open(save_path, FileAccess.WRITE)
	if file:
		file.store_var(state)
	announced.emit("Saved." if file else "The game could not be saved.")


func load_game() -> void:
	var file := FileAccess.open(save_path, FileAccess.READ)
	var state: Variant = file.get_var() if file else null
	if state is not Dictionary:
		announced.emit("There is no save yet.")
		return
	chores.clear()
	player.stop()
	player.position = state.player
	$Pip.position = state.pip
	garden.restore(state.garden)
	announced.emit("Loaded." if await party.restore(state.party) else "Loaded, but not Pip's memory.")


func _drop_all_for(action: String, target: Variant) -> void:
	player.stop()
	chores = [[action, target]]
