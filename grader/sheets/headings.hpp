#pragma once

#include "grader/sheets/sheet.hpp"

// The column names that other systems use. Moodle translates its names and the translations change,
// so each heading lists its English, Catalan and Spanish names, past and present.

namespace grader::moodle_heading {

inline const Heading identifier = {"Identifier", "Identificador"};
inline const Heading grade = {"Grade", "Qualificació", "Calificación"};
inline const Heading maximum = {"Maximum grade", "Qualificació màxima", "Calificación máxima"};
inline const Heading scale = {"Scale", "Escala"};
inline const Heading changeable = {"Grade can be changed", "Es pot canviar la qualificació",
                                   "La calificación puede ser cambiada",
                                   "La calificación puede cambiarse"};
inline const Heading modified = {"Last modified (grade)", "Darrera modificació (qualificació)",
                                 "Última modificación (calificación)"};
inline const Heading status = {"Status", "Estat", "Estado", "Estatus"};
/// The last name is for a roster of the teacher's own.
inline const Heading handed_in = {"Last modified (submission)", "Darrera modificació (tramesa)",
                                  "Última modificación (entrega)", "Handed in"};
inline const Heading comments = {"Feedback comments",           "Comentaris de retroalimentació",
                                 "Comentaris de la retroacció", "Comentaris de retroacció",
                                 "Comentaris de retroacció.",   "Comentarios de retroalimentación"};

}  // namespace grader::moodle_heading

namespace grader::canvas_heading {

inline const Heading student = {"Student", "LastName"};
inline const Heading id = {"ID"};
inline const Heading section = {"Section"};

/// The columns that identify a student, in the only order that Canvas's importer accepts.
inline const std::vector<std::string> about_students = {
    "Student",      "LastName",       "FirstName",    "ID",     "SIS User ID",
    "SIS Login ID", "Integration ID", "Root Account", "Section"};

}  // namespace grader::canvas_heading
