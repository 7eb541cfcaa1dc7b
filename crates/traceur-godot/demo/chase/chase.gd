class_name Chase
extends Node3D
## Makes the level's collider and navigation mesh from the mesh that `traceur reach` explored.

## How far from the navigation mesh a link may end, in metres. It must span the strip that the mesh
## leaves along an edge, yet leave out the railing's top and perches beyond the edge.
const LINK_SNAP: float = 0.6
## The height below which the enemy has fallen out of the level, in metres.
const FALLEN: float = -20.0

@onready var _enemy: Enemy = $Enemy
@onready var _start: Vector3 = _enemy.global_position


func _ready() -> void:
	var level: MeshInstance3D = $Region/Level
	var region: NavigationRegion3D = $Region
	level.create_trimesh_collision()
	var map: RID = region.get_navigation_map()
	NavigationServer3D.map_set_cell_size(map, region.navigation_mesh.cell_size)
	NavigationServer3D.map_set_cell_height(map, region.navigation_mesh.cell_height)
	NavigationServer3D.map_set_link_connection_radius(map, LINK_SNAP)
	region.bake_navigation_mesh(false)


func _physics_process(_delta: float) -> void:
	if _enemy.global_position.y < FALLEN:
		_enemy.teleport(_start)
