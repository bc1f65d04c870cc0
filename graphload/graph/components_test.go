package graph

import (
	"testing"

	"pgregory.net/rapid"
)

func TestComponentsAreMutualReachInDependencyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(t, "nodes")
		node := rapid.Int32Range(0, int32(n-1))
		edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Edge { return Edge{node.Draw(t, "from"), node.Draw(t, "to")} }), 0, 24).Draw(t, "edges")
		down := NewAdjacency(n, edges)
		component, _ := Directed{Down: down, Up: down.Reversed()}.Components()
		for a := range Node(n) {
			for b := range Node(n) {
				there, back := down.Reachable(a)[b], down.Reachable(b)[a]
				if (there && back) != (component[a] == component[b]) || there && component[a] < component[b] {
					t.Fatalf("%d and %d are in components %d and %d", a, b, component[a], component[b])
				}
			}
		}
	})
}
