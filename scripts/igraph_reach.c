/* Prints the seconds that igraph takes to count, for every node, what it reaches and what
 * reaches it, and the sum of both counts. Reads an edge list from the file in argv[1]. */
#include <igraph/igraph.h>
#include <stdio.h>
#include <time.h>

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    FILE *edges = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!edges) {
        fprintf(stderr, "usage: igraph_reach EDGE_LIST\n");
        return 2;
    }
    igraph_t graph;
    igraph_vector_int_t out, in;
    igraph_read_graph_edgelist(&graph, edges, 0, IGRAPH_DIRECTED);
    igraph_vector_int_init(&out, 0);
    igraph_vector_int_init(&in, 0);

    double start = now();
    igraph_count_reachable(&graph, &out, IGRAPH_OUT);
    igraph_count_reachable(&graph, &in, IGRAPH_IN);
    double seconds = now() - start;

    long long others = igraph_vector_int_sum(&out) + igraph_vector_int_sum(&in) - 2 * igraph_vcount(&graph);
    printf("%f %lld\n", seconds, others);
    return 0;
}
