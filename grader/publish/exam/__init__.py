"""Printed exams and quizzes, drawn from the pencil problems with the course's secret."""
