#include "maps.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ITEMS = 1 << 16, LONGEST_LINE = 1024 };

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

trp_navpolygons map_read_polygons(const char *path) {
    FILE *file = fopen(path, "r");
    trp_vec3 *vertices = calloc(MOST_ITEMS, sizeof *vertices);
    uint32_t *indices = calloc(MOST_ITEMS, sizeof *indices);
    uint32_t *corner_counts = calloc(MOST_ITEMS, sizeof *corner_counts);
    require(file && vertices && indices && corner_counts);
    trp_navpolygons polygons = {vertices, indices, corner_counts};
    uint32_t index_count = 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        require(polygons.vertex_count < MOST_ITEMS && index_count + LONGEST_LINE < MOST_ITEMS);
        char *next = line + 1;
        if (line[0] == 'v') {
            trp_vec3 *vertex = &vertices[polygons.vertex_count++];
            vertex->x = strtof(next, &next);
            vertex->y = strtof(next, &next);
            vertex->z = strtof(next, &next);
        } else if (line[0] == 'f') {
            for (unsigned long index; (index = strtoul(next, &next, 10)) > 0; corner_counts[polygons.polygon_count]++) {
                indices[index_count++] = (uint32_t)index - 1;
            }
            polygons.polygon_count++;
        }
    }
    fclose(file);
    return polygons;
}

void map_free_polygons(trp_navpolygons *polygons) {
    free((void *)polygons->vertices);
    free((void *)polygons->indices);
    free((void *)polygons->corner_counts);
}

float *map_read_numbers(const char *path, uint32_t *count) {
    FILE *file = fopen(path, "r");
    float *numbers = calloc(MOST_ITEMS, sizeof *numbers);
    require(file && numbers);
    *count = 0;
    while (*count < MOST_ITEMS && fscanf(file, "%f", &numbers[*count]) == 1) {
        ++*count;
    }
    fclose(file);
    return numbers;
}
