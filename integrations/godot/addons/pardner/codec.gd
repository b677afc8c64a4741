extends RefCounted
## Turns Godot's values into the protocol's and back, and works out what has changed.

const _FINEST := 0.0001

var unit := 1.0
var origin := Vector3.ZERO
var is_3d := false
## The dotted names of the facts that no tree reads.
var unread := {}
var _nodes := {}
## By instance id, so that an entity stays itself when its path changes.
var _ids := {}
var _sent := {}


## In 3D a place is (x, z, y), so that its first two parts are on the ground.
func to_place(at: Variant) -> Variant:
	if typeof(at) == TYPE_OBJECT:
		at = at.global_position if _is_present(at) else null
	if at == null:
		return null
	var is_flat: bool = at is Vector2 or at is Vector2i
	var point := ((Vector3(at.x, at.y, 0) if is_flat else Vector3(at)) - origin) / unit
	var parts := [point.x, point.y] if is_flat else [point.x, point.z, point.y]
	return parts.map(snappedf.bind(_FINEST)) if point.is_finite() else null


func to_position(place: Variant) -> Variant:
	if place == null:
		return null
	if is_3d:
		return Vector3(place[0], place[2], place[1]) * unit + origin
	return Vector2(place[0], place[1]) * unit + Vector2(origin.x, origin.y)


func entity(node: Variant, facts := {}) -> Variant:
	if not _is_present(node):
		return null
	var id := str(node.get_meta("pardner_id")) if node.has_meta("pardner_id") else _id_of(node)
	_nodes[id] = weakref(node)
	return {id = id, place = node.global_position}.merged(facts, true)


func node_with(id: Variant) -> Node:
	var node: Variant = _nodes[id].get_ref() if _nodes.has(id) else null
	if node == null and id is String and id.begins_with("/"):
		node = Engine.get_main_loop().root.get_node_or_null(id)
	return node if _is_present(node) else null


## The ids of the entities that have left the scene since the last call.
func gone() -> Array:
	var ids := _nodes.keys().filter(func(id: String) -> bool: return node_with(id) == null)
	for id: String in ids:
		_nodes.erase(id)
	for instance: int in _ids.keys():
		if not _is_present(instance_from_id(instance)):
			_ids.erase(instance)
	return ids


## With a `prefix`, the facts that nothing reads are left out, and their callables not called.
func encode(value: Variant, prefix: Variant = null) -> Variant:
	match typeof(value):
		TYPE_CALLABLE:
			return encode(value.call(), prefix) if value.is_valid() else null
		TYPE_OBJECT:
			return encode(entity(value), prefix)
		TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I:
			return to_place(value)
		TYPE_FLOAT:
			return value if is_finite(value) else null
		TYPE_STRING_NAME:
			return str(value)
		TYPE_DICTIONARY:
			var members := {}
			for key: Variant in value:
				var name := str(key)
				if prefix == null or name == "id" or not unread.has(prefix + name):
					members[name] = encode(value[key], null if prefix == null else prefix + name + ".")
			return members
	if typeof(value) < TYPE_ARRAY:
		return value
	var items := []
	for item: Variant in value:
		items.append(encode(item, prefix))
	return items


## What differs from the `values` last given under this `key`.
func changes(key: String, values: Dictionary) -> Dictionary:
	var before: Dictionary = _sent.get(key, {})
	_sent[key] = values
	return _difference(before, values)


func forget(key: String) -> void:
	_sent.erase(key)


func forget_all() -> void:
	_sent.clear()


func _id_of(node: Node) -> String:
	if not _ids.has(node.get_instance_id()):
		var id := str(node.get_path())
		while node_with(id) not in [null, node]:
			id += "'"
		_ids[node.get_instance_id()] = id
	return _ids[node.get_instance_id()]


static func _difference(before: Dictionary, now: Dictionary) -> Dictionary:
	var changed := {}
	for key: String in before:
		if not now.has(key):
			changed[key] = null
	for key: String in now:
		var old: Variant = before.get(key)
		var new: Variant = now[key]
		if typeof(old) == typeof(new) and old == new:
			continue
		var is_same: bool = old is Dictionary and new is Dictionary and str(old.get("id")) == str(new.get("id"))
		changed[key] = _difference(old, new) if is_same else new
	return changed


static func _is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree() and not node.is_queued_for_deletion()
