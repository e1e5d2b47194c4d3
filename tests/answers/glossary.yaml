tables:
  reservas:
    columns:
      canal: {values: {W: site, B: balcão, T: telefone}}
metrics:
  receita: {sql: "SUM(reservas.valor)", where: "reservas.status = 'Paga'"}
