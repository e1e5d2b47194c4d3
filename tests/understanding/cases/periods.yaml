# Today → what is said → its first and last day. Null is an open end; "model" is too unclear to plan.
2025-08-14:
  hoje: [2025-08-14, 2025-08-14]
  ontem: [2025-08-13, 2025-08-13]
  anteontem: [2025-08-12, 2025-08-12]
  nesta semana: [2025-08-11, 2025-08-17]
  na semana passada: [2025-08-04, 2025-08-10]
  neste mês: [2025-08-01, 2025-08-31]
  no mês passado: [2025-07-01, 2025-07-31]
  no mês retrasado: [2025-06-01, 2025-06-30]
  este ano: [2025-01-01, 2025-12-31]
  no ano passado: [2024-01-01, 2024-12-31]
  no segundo trimestre: [2025-04-01, 2025-06-30]
  no 2º trimestre de 2024: [2024-04-01, 2024-06-30]
  no último trimestre de 2024: [2024-10-01, 2024-12-31]
  no trimestre passado: [2025-04-01, 2025-06-30]
  no primeiro semestre do ano passado: [2024-01-01, 2024-06-30]
  nos últimos 7 dias: [2025-08-08, 2025-08-14]
  nos últimos trinta dias: [2025-07-16, 2025-08-14]
  nos últimos 3 meses: [2025-05-15, 2025-08-14]
  em março: [2025-03-01, 2025-03-31]
  em dezembro: [2024-12-01, 2024-12-31]
  em março do ano passado: [2024-03-01, 2024-03-31]
  em março/2024: [2024-03-01, 2024-03-31]
  em fevereiro de 2024: [2024-02-01, 2024-02-29]
  em 03/2024: [2024-03-01, 2024-03-31]
  em 05/03/2024: [2024-03-05, 2024-03-05]
  no dia primeiro de maio: [2025-05-01, 2025-05-01]
  no dia 20 de agosto de 2024: [2024-08-20, 2024-08-20]
  entre 01/03/2025 e 31/03/2025: [2025-03-01, 2025-03-31]
  de 10 a 20 de junho: [2025-06-10, 2025-06-20]
  de janeiro a março de 2024: [2024-01-01, 2024-03-31]
  de novembro a fevereiro: [2024-11-01, 2025-02-28]
  entre 2023 e 2024: [2023-01-01, 2024-12-31]
  na segunda quinzena de julho: [2025-07-16, 2025-07-31]
  desde março: [2025-03-01, null]
  de junho até hoje: [2025-06-01, 2025-08-14]
  até 31/12/2024: [null, 2024-12-31]
  até março de 2024: [null, 2024-03-31]
  antes de 2025: [null, 2024-12-31]
  depois de 10/07/2025: [2025-07-11, null]
  em 31/02/2025: model
  em 03/25/2025: model
  no começo de 2024: model
  no fim do mês passado: model
  ontem à noite: model
  ontem depois das 10h: model
2025-01-01:
  ontem: [2024-12-31, 2024-12-31]
  no mês passado: [2024-12-01, 2024-12-31]
  no trimestre passado: [2024-10-01, 2024-12-31]
  no segundo trimestre: [2024-04-01, 2024-06-30]
  nesta semana: [2024-12-30, 2025-01-05]
  na semana passada: [2024-12-23, 2024-12-29]
  no ano passado: [2024-01-01, 2024-12-31]
2024-12-31:
  este ano: [2024-01-01, 2024-12-31]
  neste mês: [2024-12-01, 2024-12-31]
2024-03-01:
  ontem: [2024-02-29, 2024-02-29]
2024-03-31:
  no mês passado: [2024-02-01, 2024-02-29]
