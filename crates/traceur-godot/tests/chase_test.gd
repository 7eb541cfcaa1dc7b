extends TestCase
## The demo's enemy, and the links from `traceur reach` that it crosses.

const LINKS: String = "res://chase/reach-links.json"
const SCRATCH: String = "user://links.json"
## Places before the railing, and beyond the gap.
const NEAR: Array[Vector3] = [Vector3(0, 0, -1), Vector3(-3.5, 0, -6.4), Vector3(3.4, 0, -3)]
const FAR: Array[Vector3] = [Vector3(0, 0, -21), Vector3(3, 0, -19), Vector3(-3, 0, -22)]
## The railing's middle, and how near to it an enemy with no links must stop, in metres.
const RAILING_Z: float = -7.0
const STOPS_WITHIN: float = 1.5
## How long a chase may take, in seconds.
const TIME_LIMIT: float = 15.0

var _enemy: Enemy
var _links: ReachLinks
## The moves that the enemy's body made, and those of the links that it played.
var _deeds: PackedStringArray = []
var _crossed: PackedStringArray = []


func test_the_enemy_vaults_and_jumps_to_the_player() -> void:
	await _open()
	for index: int in NEAR.size():
		await _check_chase(NEAR[index], FAR[index], "vault jump")


func test_the_enemy_follows_the_player_back() -> void:
	await _open()
	for index: int in NEAR.size():
		await _check_chase(FAR[index], NEAR[index], "jump vault")


func test_without_links_the_enemy_stops_at_the_railing() -> void:
	await _open()
	_links.clear()
	for index: int in NEAR.size():
		check(not await _chase(NEAR[index], FAR[index]), "it caught the player")
		check_equal(" ".join(_deeds), "", "what it did")
		var short: float = _enemy.position.z - RAILING_Z
		check(short > 0.0 and short < STOPS_WITHIN, "it stopped at %s" % _enemy.position)


func test_a_teleport_ends_a_crossing() -> void:
	await _open()
	_enemy.teleport(NEAR[0])
	for tick: int in roundi(TIME_LIMIT * Engine.physics_ticks_per_second):
		if _enemy.get_mode() != &"vault":
			await ticks(1)
	check_equal(_enemy.get_mode(), &"vault", "the mode")
	await _check_chase(NEAR[2], FAR[2], "vault jump")


func test_links_go_one_way_at_the_files_cost() -> void:
	_links = ReachLinks.new()
	_links.file = LINKS
	add_child(_links)
	var entries: Array = JSON.parse_string(FileAccess.get_file_as_string(LINKS))
	check_equal(_links.get_child_count(), entries.size(), "the number of links")
	for index: int in entries.size():
		var link: ReachLink = _links.get_child(index)
		var cost: float = entries[index]["cost"]
		var length: float = link.start_position.distance_to(link.end_position)
		check_near(link.enter_cost + link.travel_cost * length, cost, MILLIMETRE, "a cost")
		check(not link.bidirectional, "link %d goes both ways" % index)
	_links.moves = ["vault"]
	_links.read(LINKS)
	var vaults: Array = entries.filter(func(it: Dictionary) -> bool: return it["move"] == "vault")
	check_equal(_links.get_child_count(), vaults.size(), "the number of vaults")


func test_a_bad_file_is_named_with_its_fault_and_changes_nothing() -> void:
	_links = ReachLinks.new()
	add_child(_links)
	var good: String = (
		'[{"start": [0, 0, 0], "end": [0, 0, 3], "move": "drop", "cost": 4, "duration": 1,'
		+ ' "inputs": [{"ticks": 60, "move": [0, 0, 1], "hold": ["jump"]}]}]'
	)
	check_equal(_read(good), OK, "reading a good file")
	var link: Node = _links.get_child(0)
	var files: Dictionary[String, String] = {
		"": "not JSON",
		good.left(40): "not JSON",
		'{"links": []}': "not a list of links",
		good.trim_suffix("]") + ", 7]": "link 1: it is not an object",
		good.replace("[0, 0, 3]", "[0, 3]"): "link 0: `end` must be three numbers",
		good.replace("4", "-4"): "`cost` must be a number above 0",
		good.replace('"drop"', "1"): "`move` must be a name",
		good.replace("inputs", "other"): "`inputs` must be a list of steps",
		good.replace("60", "0.5"): "step 0: `ticks` must be a whole number",
		good.replace("60", "30"): "for 30 ticks a second, not 60",
		good.replace("[0, 0, 1]", '[0, 0, "1"]'): "`move` must be three numbers",
		good.replace('["jump"]', '"jump"'): "`hold` must be a list",
		good.replace("jump", "jmup"): "`jmup` is not a button",
	}
	for text: String in files:
		check(_read(text) != OK, "it took " + text)
		check_error([SCRATCH, files[text]])
	check_equal(_links.read("user://absent.json"), ERR_FILE_NOT_FOUND, "reading no file")
	check_error(["absent.json", "no such file"])
	check(_links.get_children() == [link], "the links changed")


func _read(text: String) -> Error:
	var file: FileAccess = FileAccess.open(SCRATCH, FileAccess.WRITE)
	file.store_string(text)
	file.close()
	return _links.read(SCRATCH)


func _open() -> void:
	var scene: PackedScene = load("res://chase/chase.tscn")
	var chase: Chase = scene.instantiate()
	# Ticks here outrun the clock, so a map built on a thread could take any number of them.
	var region: NavigationRegion3D = chase.get_node("Region")
	NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)
	NavigationServer3D.map_set_use_async_iterations(get_world_3d().navigation_map, false)
	add_child(chase)
	_enemy = chase.get_node("Enemy")
	_links = chase.get_node("Links")
	_enemy.traversed.connect(_on_traversed)
	_enemy.jumped.connect(_on_jumped)
	_enemy.crossed.connect(_on_crossed)
	await ticks(1)


## Gives whether the enemy got to the player in time.
func _chase(from: Vector3, to: Vector3) -> bool:
	_enemy.teleport(from)
	_enemy.quarry.teleport(to)
	await ticks(1)
	_deeds.clear()
	_crossed.clear()
	for tick: int in roundi(TIME_LIMIT * Engine.physics_ticks_per_second):
		await ticks(1)
		# A link may end beside the player, who is then caught before its last input.
		if _enemy.has_caught() and _enemy.is_on_floor() and _crossed.size() >= _deeds.size():
			return true
	return false


func _check_chase(from: Vector3, to: Vector3, deeds: String) -> void:
	check(await _chase(from, to), "from %s it got only to %s" % [from, _enemy.position])
	check_equal(" ".join(_deeds), deeds, "what it did from %s" % from)
	check_equal(" ".join(_crossed), deeds, "the links from %s" % from)


func _on_traversed(kind: StringName, _height: float) -> void:
	_deeds.append(kind)


func _on_jumped(_from: StringName) -> void:
	_deeds.append("jump")


func _on_crossed(link: ReachLink, _miss: float) -> void:
	_crossed.append(link.move)
