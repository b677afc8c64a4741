extends Node
## Plays Meadow for a picture: rows of poppies in the west when it is fine, and of bluebells in the
## east when it rains.

const Garden := preload("res://example/garden.gd")


func _ready() -> void:
	var party := get_node("/root/Party")
	await party.started
	party.wait_ms = 60_000
	var meadow := get_tree().current_scene
	meadow.garden.random.seed = 0
	for _turn in 15:
		var is_raining: bool = meadow.garden.is_raining
		var plot := Garden.EAST if is_raining else Garden.WEST
		var beds: Array = meadow.garden.beds_for("sow_poppy").filter(plot.has_point)
		meadow.click(Garden.middle(beds[0]), is_raining)
		await get_tree().create_timer(2, true, true).timeout
	if "pose" in OS.get_cmdline_user_args():
		get_tree().paused = true
		print("POSED")
