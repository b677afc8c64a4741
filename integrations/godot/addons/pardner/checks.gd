extends RefCounted
## What the editor warns of, beside a node that is set up wrongly.


static func of_party(party: Node) -> PackedStringArray:
	var warnings := PackedStringArray()
	if party.tree_file.is_empty():
		warnings.append("It has no tree. Set Tree File to a YAML file.")
	if party.game_file and not ResourceUID.ensure_path(party.game_file).ends_with(".game.yaml"):
		warnings.append("Game File must be called NAME.game.yaml.")
	for file: String in [party.game_file, party.tree_file, party.language_file]:
		warnings += _of_file(file)
	if party.player and not _has_place(party.player):
		warnings.append("Player must be a Node2D or a Node3D.")
	if party.player is Node3D and not party.bounds_3d.has_volume():
		warnings.append("The player is in 3D, so set Bounds 3D to the map.")
	if not party.bounds.has_area() and not party.bounds_3d.has_volume():
		warnings.append("The map has no size. Set Bounds, or Bounds 3D.")
	if party.unit <= 0:
		warnings.append("Unit must be more than 0.")
	if party.trace.begins_with("res://"):
		warnings.append("An exported game can't write to res://. Put Trace in user://.")
	return warnings


static func of_companion(companion: Node) -> PackedStringArray:
	var warnings := _of_file(companion.tree_file)
	if companion.owner and not _has_place(companion.get_parent()):
		warnings.append("Its parent is the companion, and so must be a Node2D or a Node3D.")
	if companion.party and not companion.party.has_method("saw"):
		warnings.append("Party must be a PardnerParty.")
	return warnings


static func _of_file(file: String) -> PackedStringArray:
	return [] if file.is_empty() or FileAccess.file_exists(file) else ["There is no file %s." % file]


static func _has_place(node: Node) -> bool:
	return node is Node2D or node is Node3D
